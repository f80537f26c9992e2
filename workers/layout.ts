// ELK brings its own worker script, which answers the messages of elk-api.js.
import "elkjs/lib/elk-worker.min.js";
