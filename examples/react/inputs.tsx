interface InputProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Menu<Choice extends string>(
  props: InputProps<Choice> & { readonly choices: readonly Choice[] },
) {
  const { label, choices, value, onChange } = props;
  return (
    <label>
      {label}
      <select value={value} onChange={({ target }) => onChange(target.value as Choice)}>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice.replace('-', ' ')}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Slider(
  props: InputProps<number> & { readonly max: number; readonly step: number },
) {
  const { label, onChange, ...range } = props;
  return (
    <label>
      {label}
      <input type="range" {...range} onChange={({ target }) => onChange(target.valueAsNumber)} />
    </label>
  );
}
