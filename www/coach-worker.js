// The coach's worker at an address that is the same in every release. See docs/coach.md.

import "./assets/coach/worker.js";
