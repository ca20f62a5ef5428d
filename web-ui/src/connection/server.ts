import { onlineManager, QueryClient } from "@tanstack/react-query";
import ReconnectingWebSocket from "partysocket/ws";
import { create, useStore } from "zustand";
import { CatalogSource } from "../components/catalog";
import { Catalog } from "../flow/Catalog";
import { learnOperatorTexts } from "../language/translate";
import { Connection, ConnectionLost } from "./Connection";

/** The code with which a WebSocket is closed for that reason. */
const MESSAGE_TOO_BIG = 1009;

const socket = new ReconnectingWebSocket(`${location.origin.replace(/^http/, "ws")}/ws`, [], {
  minReconnectionDelay: 250,
  maxReconnectionDelay: 2000,
  maxEnqueuedMessages: 0,
});

/** This tab's one connection. */
export const server = new Connection((text) => socket.send(text));

/** The installed operators and the open flow's components, once the server has named them. */
export const useCatalog = create<Catalog>(() => new Catalog([]));

export const useLink = () => useStore(server.link);

/** Queries wait while the connection is lost, and are then asked again. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (_, error) => error instanceof ConnectionLost,
      retryDelay: 0,
      gcTime: 30_000,
    },
  },
});

onlineManager.setEventListener((setOnline) => {
  setOnline(false);
  return server.link.subscribe((link) => setOnline(link === "open"));
});

const catalogs = new CatalogSource();

server.listen((event) => {
  if (event.type === "Welcome") learnOperatorTexts(event.translations);
  const catalog = (event.type === "Welcome" || event.type === "Outline") && catalogs.after(event);
  if (catalog) useCatalog.setState(catalog, true);
});

socket.addEventListener("message", (message) => server.receive(JSON.parse(message.data)));

socket.addEventListener("close", async ({ code, reason }) => {
  if (code === MESSAGE_TOO_BIG) server.refuseLargest(reason);
  if (server.link.getState() === "open") server.lose("lost");
  // A browser does not say why a WebSocket was refused, so ask over HTTP.
  const response = await fetch("/api/session").catch(() => null);
  if (server.link.getState() === "open") return;
  server.lose(response?.status === 401 ? "unauthorized" : "lost");
});
