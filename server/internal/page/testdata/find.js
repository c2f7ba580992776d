// Finds things as a person does: by the words on them, in the open dialog if there is one.
globalThis.find = (selector, words) => {
  const wordsOf = (element) => [element.ariaLabel, element.innerText, element.labels?.[0]?.innerText].filter(Boolean).map((text) => text.trim());
  const all = [...(document.querySelector('dialog[open]') ?? document).querySelectorAll(selector)]
    .filter((element) => element.checkVisibility() && !element.disabled && element.ariaDisabled !== 'true');
  const found = all.findLast((element) => wordsOf(element).includes(words)) ?? all.findLast((element) => wordsOf(element).some((text) => text.includes(words)));
  found?.scrollIntoView({ block: 'center', inline: 'center' });
  return found;
};

globalThis.middleOf = (element) => {
  const box = element?.getClientRects()[0];
  return box && [box.x + box.width / 2, box.y + box.height / 2];
};

// Gives the middle of a control, if it has stopped moving and nothing covers it.
globalThis.placeToClick = async (words) => {
  const control = globalThis.find('a, button, summary, [type=checkbox]', words);
  const before = globalThis.middleOf(control);
  await new Promise((resolve) => setTimeout(resolve, 60));
  const still = before && !document.querySelector('.loading') && String(before) === String(globalThis.middleOf(control));
  return still && control.contains(document.elementFromPoint(...before)) && before;
};

globalThis.faults = async ({ onlyColours }) => {
  scrollTo(0, 0);
  const rules = onlyColours ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
  const { violations } = await globalThis.axe.run({ resultTypes: ['violations'], preload: false, ...rules });
  return [
    ...violations.map(({ id, impact, nodes }) => `axe: ${id} (${impact}) at ${nodes[0].html.slice(0, 200)}: ${nodes[0].failureSummary}`),
    ...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ['the page scrolls sideways'] : []),
    ...(document.querySelector('[data-injected]') ? ['text became markup'] : []),
    ...(/\bundefined\b|\[object |NaN/.exec(document.body.innerText) ?? []).map((word) => `the page says ${word}`),
  ];
};
