import { expect, test } from "vitest";
import { Connection, ConnectionLost } from "./Connection";

test("when a message is too large, only its own call is refused for good", async () => {
  const connection = new Connection(() => {});
  connection.link.setState("open");
  const small = connection.ask({ type: "ListFlows" });
  const large = connection.ask({ type: "ImportFlow", fileName: "a.flow.json", content: "{}" });

  connection.refuseLargest("Too large.");
  connection.lose("lost");

  await expect(large).rejects.toThrow("Too large.");
  await expect(small).rejects.toThrow(ConnectionLost);
});
