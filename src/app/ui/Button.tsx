import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { type Command, shortcutOf } from "../commands/command.ts";

interface ButtonProps extends ComponentProps<"button"> {
  icon?: LucideIcon;
  look?: "plain" | "quiet" | "primary";
}

export function Button({ icon: Icon, look = "plain", className = "", children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${look} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, className = "", ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <Button look="quiet" className={`icon ${className}`} aria-label={label} {...rest} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {label}
          {shortcut && <kbd>{shortcut}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

/** The props that make an `IconButton` run a command. */
export const commandProps = (command: Command): { label: string; shortcut?: string; onClick(): void } => ({
  label: command.label,
  shortcut: shortcutOf(command),
  onClick: () => command.run(),
});
