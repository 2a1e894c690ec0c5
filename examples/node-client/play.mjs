// Plays a whole game at random: node play.mjs [GAME] [SEED] > played.game
// What a spectator hears goes to standard error, and the record to standard output.
import { Referee } from "./referee.mjs";

const [game = "sea-battle", seed = String(Date.now())] = process.argv.slice(2);
const referee = new Referee();

async function someMove(match, waiting, seed) {
  for (const seat of waiting) {
    const action = await referee.call("random_action", { match, seat, seed });
    // With the token, the move could be sent again without being played twice.
    if (action) return { match, seat, action, token: await referee.call("token", { match, seat }) };
  }
  throw new Error("nobody has anything to play");
}

try {
  let { match, waiting, outcome } = await referee.call("start", { game, chance: { seed } });
  for (let step = 0, since = 0; !outcome; step++) {
    // Where several seats may act, they take it in turns to be asked first.
    const order = waiting.map((_, place) => waiting[(place + step) % waiting.length]);
    const move = await someMove(match, order, `${seed}/${step}`);
    ({ waiting, outcome } = await referee.call("play", move));
    const news = await referee.call("events", { match, since });
    for (const event of news.events) console.error(event.text);
    since = news.next;
  }
  process.stdout.write(await referee.call("record", { match, format: "text" }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  referee.close();
}
