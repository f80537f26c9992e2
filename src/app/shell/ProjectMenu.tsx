import {
  BookOpen,
  Check,
  ChevronDown,
  ChevronRight,
  Download,
  FilePlus,
  FolderOpen,
  History,
  type LucideIcon,
  SunMoon,
} from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { shortcutOf } from "../commands/command.ts";
import { EXAMPLES, newProject, openExample, openStored } from "../share/opening.ts";
import { listStored, type StoredProject } from "../share/storage.ts";
import { type Preferences, usePreferences } from "../store/preferences.ts";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { DOWNLOAD, OPEN } from "./commands.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

const THEMES: Record<Preferences["theme"], string> = { system: "As the system", light: "Light", dark: "Dark" };

function Submenu({
  icon: Icon,
  label,
  children,
}: {
  icon: LucideIcon;
  label: string;
  children: ReactNode;
}): ReactElement {
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="menu-item">
        <Icon />
        {label}
        <ChevronRight className="menu-end" />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="menu submenu" sideOffset={6} alignOffset={-5} collisionPadding={8}>
          {children}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

function RecentProjects(): ReactNode {
  const [stored, setStored] = useState<StoredProject[]>();
  useEffect(() => void listStored().then(setStored, () => setStored([])), []);
  if (stored?.length === 0) return <div className="menu-item soft">Nothing is saved in this browser yet.</div>;
  return stored?.map(({ id, name, copy, savedAt }) => (
    <MenuItem
      key={id}
      label={copy ? `${name} (copy)` : name}
      aside={WHEN.format(savedAt)}
      onSelect={() => openStored(id)}
    />
  ));
}

function Themes(): ReactElement {
  const current = usePreferences(({ theme }) => theme);
  return (
    <DropdownMenu.RadioGroup
      value={current}
      onValueChange={(theme) => usePreferences.setState({ theme: theme as Preferences["theme"] })}
    >
      {Object.entries(THEMES).map(([theme, label]) => (
        <DropdownMenu.RadioItem key={theme} className="menu-item" value={theme}>
          {label}
          {theme === current && <Check className="menu-end" />}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function ProjectMenu(): ReactElement {
  const trigger = (
    <Button look="quiet" className="project-menu" aria-label="Project menu">
      <img src="icon.svg" alt="" width={20} height={20} />
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={FilePlus} label="New project" onSelect={newProject} />
      <MenuItem icon={FolderOpen} label={OPEN.label} aside={shortcutOf(OPEN)} onSelect={OPEN.run} />
      <MenuItem icon={Download} label={DOWNLOAD.label} aside={shortcutOf(DOWNLOAD)} onSelect={DOWNLOAD.run} />
      <DropdownMenu.Separator className="menu-separator" />
      <Submenu icon={BookOpen} label="Examples">
        {EXAMPLES.map(({ name, title }) => (
          <MenuItem key={name} label={title} onSelect={() => openExample(name)} />
        ))}
      </Submenu>
      <Submenu icon={History} label="Recent projects">
        <RecentProjects />
      </Submenu>
      <DropdownMenu.Separator className="menu-separator" />
      <Submenu icon={SunMoon} label="Theme">
        <Themes />
      </Submenu>
    </Menu>
  );
}
