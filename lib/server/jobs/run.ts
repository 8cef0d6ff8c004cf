import { fittedAsTest } from "../../attempts/warnings.ts";
import { fit } from "../../fit.ts";
import { decodeModel } from "../../models/file/model-file.ts";
import { withGivenNames } from "../../models/given-names.ts";
import { isLearning } from "../../models/methods.ts";
import { type Notice, noticed } from "../../notices/notice.ts";
import { noticesOf } from "../../notices/stored.ts";
import { InputError } from "../../text/errors.ts";
import { counted } from "../../text/wording.ts";
import type { InputFiles } from "../runs/inputs.ts";
import type { RequestOf, RunRequest } from "../runs/request.ts";
import type { RunOutput } from "../runs/types.ts";
import { loadData } from "./data.ts";
import type { Report } from "./messages.ts";
import { jsonBytes, modelFiles } from "./results.ts";

interface Input {
  readonly request: RunRequest;
  readonly files: InputFiles;
  /** The model file of the run that `request.anchor` names. */
  readonly anchor?: Uint8Array;
}

export function performRun(input: Input, report: Report): Promise<RunOutput> {
  const { request } = input;
  if (request.kind === "fit") return fitRun(request, input, report);
  if (request.kind === "dimensions") return sweepRun(request, input.files, report);
  return reproductionRun(request, report);
}

async function fitRun(request: RequestOf<"fit">, input: Input, report: Report): Promise<RunOutput> {
  const { kind: _, data: __, q: qSource, anchor: ___, cut, skillNames = [], ...options } = request;
  const anchor = input.anchor && decodeModel(input.anchor);
  const data = await loadData(request, input.files, report, anchor?.responses);
  if (qSource === "data" && data.q === undefined) {
    throw new InputError("These answers do not say which skills their items need.");
  }
  const fitted = await fit(data.responses, {
    ...options,
    q: qSource && data.q,
    maps: data.read?.skillMaps,
    anchor,
    onProgress: report,
  });
  const { model, notices: ofNames } = withGivenNames(fitted, skillNames);
  report({ stage: "checking the items and students", fraction: 1 });
  const { epochs, converged, expertQ, heldOut } = model.training;
  const { studentIds, itemIds, correct } = model.responses;
  const size = { students: studentIds.length, items: itemIds.length, skills: model.skills.length };
  const asTest = data.read && !isLearning(model) ? fittedAsTest(data.read) : [];
  return {
    summary: {
      headline: `${counted(size.skills, "skill")} in ${counted(size.students, "student")}`,
      ...noticed([...noticesOf(model.training), ...ofNames, ...asTest, ...data.notices]),
      model: {
        method: model.method,
        ...size,
        responses: correct.length,
        epochs,
        converged,
        expertQ,
        heldOut,
      },
    },
    files: modelFiles(model, cut),
  };
}

async function sweepRun(
  request: RequestOf<"dimensions">,
  files: InputFiles,
  report: Report,
): Promise<RunOutput> {
  const { sweepSkills } = await import("../../experiments/sweep/sweep.ts");
  const data = await loadData(request, files, report);
  const sweep = await sweepSkills(data.responses, { ...request, onProgress: report });
  const headline = `${counted(sweep.recommended, "skill")} recommended`;
  return experimentOutput(sweep, headline, [...noticesOf(sweep), ...data.notices]);
}

async function reproductionRun(
  request: RequestOf<"reproduce">,
  report: Report,
): Promise<RunOutput> {
  const { reproduce } = await import("../../experiments/reproduction/reproduce.ts");
  const result = await reproduce({ ...request, onProgress: report });
  const headline = `${counted(result.sets.length, "set")}, ${
    counted(result.seeds.length, "draw")
  } of each`;
  return experimentOutput(result, headline, []);
}

function experimentOutput(result: object, headline: string, notices: Notice[]): RunOutput {
  return { summary: { headline, ...noticed(notices) }, files: { result: jsonBytes(result) } };
}
