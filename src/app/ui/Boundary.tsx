import { Component, type ReactNode, Suspense } from "react";
import { Button } from "./Button.tsx";

interface BoundaryProps {
  /** What the panel is called in a sentence: `The canvas`. */
  name: string;
  children: ReactNode;
}

/** Keeps a crash, or a wait for lazily loaded code, inside one panel. */
export class Boundary extends Component<BoundaryProps, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      <div className="placeholder" role="alert">
        <strong>{this.props.name} stopped working. Your project is unharmed.</strong>
        <span>{String(this.state.error)}</span>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </div>
    );
  }
}
