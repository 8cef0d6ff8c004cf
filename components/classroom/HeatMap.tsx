import type { JSX } from "preact";
import { signedTint } from "../../lib/charts/palette.ts";
import { isKnown, type SkillChance, WEAK_CHANCE } from "../../lib/classroom/skill-chance.ts";
import type { ClassSkill, LearnerRow } from "../../lib/classroom/summary.ts";
import { chanceInWords } from "../../lib/models/learning/progress.ts";
import { counted } from "../../lib/text/wording.ts";
import { ScrollTable } from "../../lib/charts/table.tsx";
import { intervalText } from "./ChanceBar.tsx";
import { LearnerCell } from "./LearnerLink.tsx";

/** Light enough for the text on it to stay legible. */
const DEEPEST_TINT = 0.5;

export function HeatMap(
  { skills, firstSkill, shown }: {
    skills: readonly ClassSkill[];
    firstSkill: number;
    shown: readonly LearnerRow[];
  },
): JSX.Element {
  return (
    <div class="heat-map">
      <ScrollTable label="Learners by skills">
        <thead>
          <tr>
            <td class="learner" />
            {skills.map(({ name }) => <th key={name} scope="col">{name}</th>)}
          </tr>
        </thead>
        <tbody>
          {shown.map((learner) => (
            <tr key={learner.id}>
              <LearnerCell {...learner} />
              {learner.skills.map((skill, at) => (
                <Cell key={at} skill={skill} isWeakest={firstSkill + at === learner.weakest} />
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollTable>
    </div>
  );
}

function Cell({ skill, isWeakest }: { skill: SkillChance; isWeakest: boolean }): JSX.Element {
  const evidence = counted(skill.responses, "first answer");
  if (!isKnown(skill)) {
    return (
      <td class="unknown" title={evidence}>{skill.responses > 0 ? "too few" : "not tried"}</td>
    );
  }
  const strength = (skill.chance - WEAK_CHANCE) / (1 - WEAK_CHANCE);
  const colour = signedTint(DEEPEST_TINT * Math.max(-1, strength));
  return (
    <td class={isWeakest ? "weakest" : undefined} style={`background: ${colour}`} title={evidence}>
      <strong>{chanceInWords(skill.chance)}</strong>{" "}
      <small>{intervalText(skill).slice(0, -1)}</small>
      {isWeakest && <span class="visually-hidden">, weakest</span>}
    </td>
  );
}
