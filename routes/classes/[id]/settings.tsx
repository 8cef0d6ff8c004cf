import type { JSX } from "preact";
import { ClassHeader } from "../../../components/classroom/ClassHeader.tsx";
import { CLASSROOM_STYLES } from "../../../components/classroom/styles.ts";
import { ClassActions, ClassSettings } from "../../../islands/classroom/ManageClass.tsx";
import { type ClassView, classView } from "../../../lib/server/classroom/views.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";

export const handler: Handlers<ClassView> = {
  GET(ctx) {
    const group = ctx.state.services.classroom.get(ctx.params.id);
    ctx.state.title = `Settings · ${group.record.name}`;
    ctx.state.styles = CLASSROOM_STYLES;
    return { data: classView(ctx, group) };
  },
};

export default function SettingsPage({ data, url }: PageProps<ClassView>): JSX.Element {
  return (
    <>
      <ClassHeader group={data} path={url.pathname} />
      <div class="two-columns">
        <ClassSettings group={data} />
        <ClassActions group={data} />
      </div>
    </>
  );
}
