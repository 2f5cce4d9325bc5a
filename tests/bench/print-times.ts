export function printTimes(title, times) {
  console.log(title);
  console.table(
    Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, { ms: Number(ms.toFixed(2)) }])),
  );
}
