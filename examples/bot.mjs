// A bot for the arena, in JavaScript: red7-solve arena --bot "run:node bot.mjs" --bot random
import { createInterface } from "node:readline";

// Each card that a move names is one spent, and going out is worse than any of them.
const cost = (move) => (/pass|out/.test(move) ? Infinity : (move.match(/[1-7]/g) ?? []).length);

for await (const line of createInterface({ input: process.stdin })) {
  const { legal, seed } = JSON.parse(line);
  const least = Math.min(...legal.map(cost));
  const thrifty = legal.filter((move) => cost(move) === least);
  console.log(thrifty[seed % thrifty.length]);
}
