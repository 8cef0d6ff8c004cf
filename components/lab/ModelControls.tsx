import type { JSX } from "preact";
import { MOST_FOLDS } from "../../lib/bayes/lab/choices.ts";
import { type Settings, SMOOTHING_RANGE } from "../../lib/bayes/settings.ts";
import { Select, Slider } from "./Fields.tsx";
import type { LabState } from "./state.ts";

const FOLDS = Array.from({ length: MOST_FOLDS - 1 }, (_, at) => String(at + 2));

/** The controls that move the points. */
export function ModelControls({ lab }: { lab: LabState }): JSX.Element {
  const experiment = lab.experiment.value;
  const { settings } = experiment;
  const { terms } = lab.session.value!.overview;
  const set = (change: Partial<Settings>): void => {
    lab.experiment.value = { ...experiment, settings: { ...settings, ...change } };
  };
  return (
    <section class="stack lab-controls lab-model card" aria-labelledby="lab-model">
      <h2 id="lab-model">Move the points</h2>
      <Select
        label="Model"
        value={settings.model}
        options={[["bernoulli", "Bernoulli"], ["multinomial", "Multinomial"]]}
        onChange={(model) => set({ model })}
      />
      <Slider
        label="Smoothing α"
        value={settings.alpha}
        range={{ min: 0.0001, max: 100 }}
        refuse={refuseSmoothing}
        onChange={(alpha) => set({ alpha })}
      >
        {settings.model === "bernoulli"
          ? "Imagined texts with each term."
          : "Imagined uses of each term. This model counts repeats, and has no β."}
      </Slider>
      {settings.model === "bernoulli" && (
        <Slider
          label="Smoothing β"
          value={settings.beta}
          range={{ min: 0.1, max: 30000 }}
          refuse={refuseSmoothing}
          onChange={(beta) => set({ beta })}
        >
          Imagined texts without it.
        </Slider>
      )}
      <Slider
        label="Features"
        value={settings.features === "all" ? terms : Math.min(settings.features, terms)}
        range={{ min: 1, max: terms }}
        whole
        refuse={(count) =>
          Number.isInteger(count) && count > 0 ? undefined : "Keep a whole number, 1 or more."}
        onChange={(count) => set({ features: count >= terms ? "all" : count })}
      >
        Terms kept, of {terms.toLocaleString("en")}.
      </Slider>
      <Select
        label="Keep the"
        value={settings.selection}
        options={[["chi2", "most telling (χ²)"], ["frequency", "most widespread"]]}
        onChange={(selection) => set({ selection })}
      />
      <Select
        label="Folds"
        value={String(experiment.folds)}
        options={FOLDS.map((count) => [count, count])}
        onChange={(folds) => lab.chooseFolds(Number(folds))}
      />
    </section>
  );
}

function refuseSmoothing(value: number): string | undefined {
  if (value < SMOOTHING_RANGE.least) {
    return "It must be above 0, or one term could rule a class out.";
  }
  return value > SMOOTHING_RANGE.most ? "That is too large." : undefined;
}
