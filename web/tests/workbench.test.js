// The scenes share one engine and one browser.

import "./scenes/explore.js";
import "./scenes/classroom.js";
import "./scenes/go.js";
import "./scenes/sequences.js";
import "./scenes/rule-editor.js";
import "./scenes/page.js";
