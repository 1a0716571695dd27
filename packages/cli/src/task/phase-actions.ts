export const phaseActions = {
  open: {
    summary: "open a phase now",
    effect: "Admitted teams get the phase's texts and given mentions, and may upload. This cannot be undone.",
    done: "opened",
  },
  close: {
    summary: "close a phase now",
    effect: "From now on runs are late, except from teams with an extension.",
    done: "closed",
  },
  publish: {
    summary: "publish a phase's leaderboards",
    effect: "Everyone sees the phase's scores and ranks, and it can never reopen. This cannot be undone.",
    done: "was published",
  },
  "release-gold": {
    summary: "give a phase's gold to its teams",
    effect: "Every admitted team can download the phase's gold. This cannot be undone.",
    done: "released its gold",
  },
};

export type PhaseAction = keyof typeof phaseActions;
