// Command whymatch answers in a terminal what the page answers. It reads files and prints: every answer is the engine's.
package main

import (
	"os"
	"runtime/debug"
)

// Collecting garbage is a quarter of the work by default, so it waits until memory nears this.
const softMemoryLimit = 750 << 20

func main() {
	asked := debug.SetMemoryLimit(-1) // GOMEMLIMIT
	debug.SetMemoryLimit(min(asked, softMemoryLimit))
	debug.SetGCPercent(400)
	os.Exit(run(os.Args[1:]))
}
