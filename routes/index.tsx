import type { JSX } from "preact";

export default function Home(): JSX.Element {
  return (
    <header class="page-header">
      <div>
        <h1>See the skills behind the scores</h1>
        <p class="lead">
          Skillspace finds the skills that a test measures, and how far each student has come in
          each.
        </p>
      </div>
    </header>
  );
}
