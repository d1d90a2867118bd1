import { FluidError } from 'decant/lite';

/** A name without its case, accents, spaces and punctuation. */
export function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A table in which each of `names`, and each of their other names, is found by `plain`. */
export function namesOf<Name extends string>(
  names: readonly Name[],
  others: Partial<Record<Name, string>>,
): ReadonlyMap<string, Name> {
  const pairs = names.flatMap((name) =>
    [name, ...(others[name]?.split(',') ?? [])].map((each) => [plain(each), name] as const),
  );
  return new Map(pairs);
}

export function badAttribute(
  name: string,
  text: string,
  cure: string,
  cause?: unknown,
): FluidError {
  const shown = JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
  const message = `<decant-pour>: ${name} is ${shown}; ${cure}.`;
  return new FluidError(cause instanceof FluidError ? cause.code : 'invalid-argument', message, {
    cause,
  });
}
