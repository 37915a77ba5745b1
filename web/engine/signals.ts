/** How the labs cut a user's signals into intervals. The worker does it so, and so does the code that the page writes. */
export const SIGNAL_CUTTING = { trends: true };
