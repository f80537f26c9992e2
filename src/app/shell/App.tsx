import "./shell.css";
import { Tooltip } from "radix-ui";
import type { ReactElement } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useShortcuts } from "../commands/command.ts";
import { Player } from "../player/Player.tsx";
import { usePlayer } from "../store/player.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Centre } from "./Centre.tsx";
import { SHORTCUTS } from "./commands.ts";

const FIXED = "preserve-pixel-size";

export function App(): ReactElement {
  useShortcuts(SHORTCUTS);
  const playing = usePlayer(({ subject }) => subject !== undefined);
  return (
    <Tooltip.Provider delayDuration={400}>
      <div className="app">
        <header className="top-bar" />
        <Group>
          <Panel id="sidebar" defaultSize={248} minSize={200} maxSize={480} groupResizeBehavior={FIXED} />
          <Separator className="divider" />
          <Panel id="work">
            <Group orientation="vertical">
              <Panel id="models" minSize={120}>
                <Group>
                  <Panel id="centre" minSize={240}>
                    <Centre />
                  </Panel>
                  <Separator className="divider" />
                  <Panel id="code" defaultSize={340} minSize={260} groupResizeBehavior={FIXED} />
                </Group>
              </Panel>
              {playing && (
                <>
                  <Separator className="divider" />
                  <Panel id="player" defaultSize={240} minSize={140} groupResizeBehavior={FIXED}>
                    <Boundary name="The player">
                      <Player />
                    </Boundary>
                  </Panel>
                </>
              )}
            </Group>
          </Panel>
        </Group>
      </div>
    </Tooltip.Provider>
  );
}
