import { beforeEach, expect, test } from "vitest";
import { Connection } from "../connection/Connection";
import type { Call, Edit, Json, Open } from "../connection/protocol";
import { FlowSession } from "./FlowSession";

const FILE = "a.flow.json";
let calls: Call[];
let told: string[];
let connection: Connection;
let session: FlowSession;

const edits = () =>
  calls.map(({ request }) => request).filter((request): request is Edit => request.type === "Edit");
const set = (key: string, value: Json) => [{ path: [key], value }];

function greet(document: object, lastSequence = 0): void {
  connection.receive({ type: "Welcome", operators: [], translations: {}, plugins: [] });
  connection.receive({
    type: "Snapshot",
    file: FILE,
    revision: 1,
    document: { nodes: {}, ...document },
    lastSequence,
  });
}

beforeEach(() => {
  calls = [];
  told = [];
  connection = new Connection((text) => calls.push(JSON.parse(text)));
  session = new FlowSession(connection, FILE, {
    refused: ({ message }) => told.push(message),
    changedElsewhere: () => told.push("changed"),
  });
  session.follow();
  greet({});
});

test("after a lost connection, only what the server lacks is sent again", () => {
  session.edit(set("seed", 1));
  session.edit(set("description", "sent, but lost"));
  connection.lose("lost");
  session.edit(set("name", "made offline"));
  calls = [];
  greet({ seed: 1 }, 1);
  expect(edits().map(({ sequence }) => sequence)).toEqual([2, 3]);
  expect(session.state.document).toEqual({
    nodes: {},
    seed: 1,
    description: "sent, but lost",
    name: "made offline",
  });
  expect(told).toEqual([]);
});

test("an edit from another tab lies under one's own, as it will on the server", () => {
  session.edit(set("seed", 1));
  connection.receive({
    type: "Edited",
    revision: 2,
    client: "other",
    sequence: 1,
    changes: [...set("seed", 2), ...set("name", "B")],
  });
  expect(session.state).toMatchObject({ document: { seed: 1, name: "B" }, unsaved: 1 });
  const { client } = calls[0].request as Open;
  connection.receive({ type: "Edited", revision: 3, client, sequence: 1, changes: set("seed", 1) });
  expect(session.state).toMatchObject({ document: { seed: 1, name: "B" }, unsaved: 0 });
});

test("a refused edit is taken back, with the reason", async () => {
  session.edit(set("seed", 1));
  connection.receive({ type: "Refusal", id: calls.at(-1).id, message: "The disk is full." });
  await expect.poll(() => told).toEqual(["The disk is full."]);
  expect(session.state.document).toEqual({ nodes: {} });
});

test("keystrokes in one field are undone and redone together", () => {
  session.edit(set("seed", 7));
  for (const typed of ["a", "ab", "abc"]) session.edit(set("description", typed), "description");
  session.undo();
  expect(session.state.document).toEqual({ nodes: {}, seed: 7 });
  session.redo();
  expect(session.state.document.description).toBe("abc");
});

test("a change on disk is shown, and announced", () => {
  connection.receive({
    type: "Snapshot",
    file: FILE,
    revision: 2,
    document: { nodes: {}, seed: 5 },
    lastSequence: 0,
  });
  expect(session.state.document.seed).toBe(5);
  expect(told).toEqual(["changed"]);
});
