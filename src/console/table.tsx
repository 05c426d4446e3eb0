import type { ComponentChildren, VNode } from 'preact';

const MOST_ROWS = 500;

/** A report's rows. It says so if it shows only the first. */
export function ReportTable({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }): VNode {
  if (rows.length === 0) return <p class="muted">None.</p>;
  return (
    <div class="report">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th>{column.toLowerCase()}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && (
        <p class="muted small">
          The first {MOST_ROWS} of {rows.length} rows.
        </p>
      )}
    </div>
  );
}
