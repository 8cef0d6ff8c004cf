import type { JSX } from "preact";
import { ClassHeader } from "../../../components/classroom/ClassHeader.tsx";
import { DASHBOARD_STYLES } from "../../../components/classroom/styles.ts";
import LiveDashboard from "../../../islands/classroom/LiveDashboard.tsx";
import { SYLLABUS } from "../../../lib/classroom/summary.ts";
import { type Dashboard, dashboardOf } from "../../../lib/server/classroom/views.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";

export const handler: Handlers<Dashboard> = {
  async GET(ctx) {
    const group = ctx.state.services.classroom.get(ctx.params.id);
    ctx.state.title = group.record.name;
    ctx.state.styles = DASHBOARD_STYLES;
    return { data: await dashboardOf(ctx, group) };
  },
};

export default function DashboardPage({ data, url }: PageProps<Dashboard>): JSX.Element {
  const { code, open, joinAt } = data.class;
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(new URL(joinAt).hostname);
  return (
    <>
      <ClassHeader group={data.class} path={url.pathname} />
      {code && open && isLocal && data.learners.length === 0 && (
        <p class="notice info">
          This address works only on this computer. For other devices, start the server with{" "}
          <code>--host 0.0.0.0</code> and open this page at the computer’s network address.
        </p>
      )}
      <LiveDashboard first={data} syllabus={SYLLABUS} />
    </>
  );
}
