import { pour } from '../../pour.js';

/** This pours during the build. */
export default async function Page() {
  const { milliliters, threads } = await pour({ threads: 2 });
  return <p>{`${milliliters} ml on ${threads} threads`}</p>;
}
