import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, callApi } from "./api.ts";

/** A request that hangs must not pass for a value that is up to date. */
const PATIENCE_MS = 8000;

/** Keeps `value` fresh from the API for as long as `changing` says that it may change. */
export function usePolling<T>(
  path: string,
  initial: T,
  changing: (value: T) => boolean,
  milliseconds: number,
): { value: T; error?: string } {
  const [state, setState] = useState<{ value: T; error?: string }>({ value: initial });
  const polled = useRef(path);
  useEffect(() => {
    if (!changing(state.value)) return;
    const isNewPath = polled.current !== path;
    polled.current = path;
    const poll = (): Promise<void> =>
      callApi<T>("GET", path, undefined, AbortSignal.timeout(PATIENCE_MS)).then(
        (value) => void (polled.current === path && setState({ value })),
        // What was deleted elsewhere must not stay on show as it last stood.
        ({ message, status }: ApiError) =>
          status === 404 ? location.reload() : setState({ value: state.value, error: message }),
      );
    const timer = setTimeout(poll, isNewPath ? 0 : state.error ? 3000 : milliseconds);
    return () => clearTimeout(timer);
  }, [state, path]);
  return state;
}
