// The queues of dropped files. They live outside the views, so that leaving one stops no upload.

/**
 * A held file has changed nothing yet, and waits for a person to decide. The files behind it wait too.
 * @typedef {'waiting' | 'sending' | 'held' | 'done' | 'failed'} Status
 * @typedef {{id: number, file: File, options: Fields, status: Status, approved?: boolean, report?: any, error?: Error}} FileJob
 * @typedef {(job: FileJob, done: FileJob[]) => Promise<{held?: boolean}>} Send
 */

let lastId = 0;

export class FileJobs {
  /** @type {FileJob[]} */
  jobs = [];

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Status[]} statuses */
  having(...statuses) {
    return this.jobs.filter(({ status }) => statuses.includes(status));
  }

  /** Forgets the files that are done, unless others of their drop are still to come. */
  tidy() {
    if (!this.having('waiting', 'sending', 'held').length) this.jobs = this.having('failed');
  }

  /** Each file gets its own copy of the options. @param {File[]} files @param {Fields} options */
  add(files, options) {
    this.tidy();
    for (const file of files) this.jobs.push({ id: ++lastId, file, options: { ...options }, status: 'waiting' });
    this.#advance();
  }

  /** @param {FileJob} job @param {Fields} options */
  retry(job, options) {
    Object.assign(job, { options, status: 'waiting', approved: false });
    this.#advance();
  }

  /** @param {FileJob} job */
  approve(job) {
    Object.assign(job, { status: 'waiting', approved: true });
    this.#advance();
  }

  /** @param {FileJob} job */
  discard(job) {
    this.jobs = this.jobs.filter((other) => other !== job);
    this.#advance();
  }

  async #advance() {
    const waiting = this.having('waiting');
    // Nothing may come between what a person was shown and what she approved.
    const job = this.having('sending', 'held').length ? undefined : waiting.find(({ approved }) => approved) ?? waiting[0];
    if (job) job.status = 'sending';
    dispatchEvent(new Event('file-jobs'));
    if (!job) return;
    await this.send(job, this.having('done')).then(
      (report) => Object.assign(job, { status: report.held ? 'held' : 'done', report, error: undefined }),
      (error) => Object.assign(job, { status: 'failed', error }),
    );
    if (job.status === 'done') dispatchEvent(new Event('file-done'));
    this.#advance();
  }
}
