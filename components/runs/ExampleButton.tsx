import type { JSX } from "preact";

export function ExampleButton({ look = "" }: { look?: string }): JSX.Element {
  return (
    <form method="post" action="/runs/example">
      <button type="submit" class={look}>Run the example</button>
    </form>
  );
}
