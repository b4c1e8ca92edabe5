// Command irlayout checks, lays out and explains textual LLVM IR.
package main

import (
	"io"
	"log"
	"os"
	"runtime/debug"
)

// A run keeps nearly all that it allocates until a file is done, so frequent collection finds little.
const gcPercent = 300

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// llir logs remarks that are meant for its own developers.
	log.SetOutput(io.Discard)
	os.Exit(int(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}
