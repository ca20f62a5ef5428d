import { useWindowEvent } from "@mantine/hooks";
import { IconCloudUpload } from "@tabler/icons-react";
import { useRef, useState } from "react";
import classes from "./FileDrop.module.css";

interface Props {
  hint: string;
  onDrop(files: File[], event: DragEvent): void;
}

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere on the page, so that a near miss never leaves it. */
export function FileDrop({ hint, onDrop }: Props) {
  const [hovering, setHovering] = useState(false);
  const depth = useRef(0);
  const count = (event: DragEvent, change: number) => {
    if (!holdsFiles(event)) return;
    depth.current = Math.max(0, depth.current + change);
    setHovering(depth.current > 0);
  };
  useWindowEvent("dragenter", (event) => count(event, 1));
  useWindowEvent("dragleave", (event) => count(event, -1));
  useWindowEvent("dragover", (event) => holdsFiles(event) && event.preventDefault());
  useWindowEvent("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    count(event, -depth.current);
    onDrop([...(event.dataTransfer?.files ?? [])], event);
  });
  if (!hovering) return null;
  return (
    <div className={classes.veil}>
      <span>
        <IconCloudUpload size={20} /> {hint}
      </span>
    </div>
  );
}

/** Opens the system's file chooser. */
export function chooseFiles(onChosen: (files: File[]) => void, accept = ""): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => onChosen([...(input.files ?? [])]));
  input.click();
}
