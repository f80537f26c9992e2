import type { ReactElement } from "react";

interface BudgetProps {
  label: string;
  /** How often it may happen: empty for freely, and missing for never. */
  value?: string;
  onChange(value?: string): void;
}

/** A fault that may happen freely, or so many times in a run. */
export function Budget({ label, value, onChange }: BudgetProps): ReactElement {
  return (
    <div className="form-budget">
      <label className="form-choice">
        <input
          type="checkbox"
          checked={value !== undefined}
          onChange={({ target }) => onChange(target.checked ? "1" : undefined)}
        />
        {label}
      </label>
      {value !== undefined && (
        <label className="form-choice soft">
          at most
          <input
            className="field code"
            aria-label={`${label}: times at most`}
            placeholder="any"
            inputMode="numeric"
            value={value}
            onChange={({ target }) => onChange(target.value.trim())}
          />
        </label>
      )}
    </div>
  );
}
