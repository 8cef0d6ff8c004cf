import { useState } from "preact/hooks";

export interface Action {
  readonly busy: boolean;
  /** Why the last attempt failed. */
  readonly error?: string;
  attempt(work: () => Promise<unknown>): Promise<void>;
}

/** The state of something that a user sets off and that may fail. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "attempt">>({ busy: false });
  return {
    ...state,
    async attempt(work): Promise<void> {
      setState({ busy: true });
      try {
        await work();
        setState({ busy: false });
      } catch (error) {
        setState({ busy: false, error: (error as Error).message });
      }
    },
  };
}
