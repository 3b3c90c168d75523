// Plays a whole game from the official TypeScript client. With Node 22.18 or later, in this folder:
//
//   npm install
//   node play.ts                              starts `quacks-mcp` from your PATH
//   node play.ts python -m quacks_mcp         or any other command
//   node play.ts http://127.0.0.1:8000/mcp    or joins `quacks-mcp serve --http`

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Decision =
  | { kind: "brew" }
  | { kind: "choice"; options: Record<string, string> }
  | { kind: "buy"; coins: number; prices: Record<string, number> }
  | { kind: "rubies" };

interface State {
  seat: string;
  step: number;
  round: number;
  events: string[];
  you: { rubies: number; explode_chance: number };
  decision?: Decision & { tools: string[] };
  result?: { winners: string[]; scores: Record<string, number> };
}

const MAX_RISK = 0.3;

/** The dearest chip, then the dearest of another colour that the change pays for. */
function basket(coins: number, prices: Record<string, number>): string[] {
  const colour = (chip: string) => chip.replace(/\d/, "");
  const [first, ...rest] = Object.keys(prices).sort((a, b) => prices[b] - prices[a]);
  const second = rest.find((chip) => colour(chip) !== colour(first) && prices[first] + prices[chip] <= coins);
  return second ? [first, second] : [first];
}

function nextMove({ round, you }: State, decision: NonNullable<State["decision"]>): [string, object] {
  switch (decision.kind) {
    case "brew":
      if (decision.tools.includes("draw_chip") && you.explode_chance <= MAX_RISK) {
        return ["draw_chip", { max_risk: MAX_RISK, then_stop: true }];
      }
      return [decision.tools.includes("use_flask") ? "use_flask" : "stop", {}];
    case "choice":
      return ["choose", { option: Object.keys(decision.options)[0] }];
    case "buy":
      return ["buy", { chips: basket(decision.coins, decision.prices) }];
    case "rubies":
      return ["spend_rubies", { droplet: round <= 6 ? Math.floor(you.rubies / 2) : 0 }];
  }
}

const [command = "quacks-mcp", ...args] = process.argv.slice(2);
const client = new Client({ name: "quacks-example", version: "1.0.0" });
await client.connect(
  /^https?:/.test(command)
    ? new StreamableHTTPClientTransport(new URL(command))
    : new StdioClientTransport({ command, args, env: process.env as Record<string, string> }),
);

async function call(name: string, args: object): Promise<State> {
  const result = await client.callTool({ name, arguments: { ...args } });
  if (result.isError) throw new Error(JSON.stringify(result.content));
  const state = result.structuredContent as State;
  for (const event of state.events) console.log(event);
  return state;
}

try {
  await client.listTools(); // from now on the client checks each result against its tool's schema
  let state = await call("new_game", { name: "TypeScript", opponents: ["steady"] });
  while (state.decision) {
    const [tool, args] = nextMove(state, state.decision);
    state = await call(tool, { seat: state.seat, step: state.step, ...args });
  }
  console.log(JSON.stringify(state.result));
} finally {
  await client.close();
}
