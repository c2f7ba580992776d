// A tab's views, queues and address hold what its user typed and saw, so another user gets a page that is loaded anew.

import { setDraftsAside, takeDraftsBack } from '../agents/drafts.js';

/** @type {Me | undefined} */
let holder;

/** Gives the tab to a user. If it was another's, this loads the page again and never returns. @param {Me} me */
export async function handTo(me) {
  const becameFirstAdmin = !holder?.log_in && me.admin;
  if (holder && holder.id !== me.id && !becameFirstAdmin) {
    setDraftsAside(holder);
    location.replace('./');
    await new Promise(() => {});
  }
  if (!holder) takeDraftsBack(me);
  holder = me;
}
