// React Flow with nothing added: its own nodes, edges, labels and dragging. The benchmark gives it what to draw.
import "@xyflow/react/dist/style.css";
import { Background, ReactFlow } from "@xyflow/react";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

window.draw = ({ nodes, edges, pane }) => {
  const root = document.getElementById("root");
  Object.assign(root.style, { width: `${pane.width}px`, height: `${pane.height}px` });
  const props = { defaultNodes: nodes, defaultEdges: edges, fitView: true, minZoom: 0.1 };
  createRoot(root).render(createElement(ReactFlow, props, createElement(Background, { gap: 16 })));
};
