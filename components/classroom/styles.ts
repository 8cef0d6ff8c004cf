export const CLASSROOM_STYLES = ["/styles/classroom.css"];
export const DASHBOARD_STYLES = ["/styles/runs.css", ...CLASSROOM_STYLES, "/styles/dashboard.css"];
