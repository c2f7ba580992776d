/** The parameters of an address that pick among a run's results. @param {Fields} query */
export const filtersOf = ({ verdict, reason, tag, warning, cause, text }) => ({ verdict, reason, tag, warning, cause, text });
