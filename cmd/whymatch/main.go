// Command whymatch answers in a terminal what the page answers. It reads files and prints: every answer is the engine's.
package main

import "os"

func main() { os.Exit(run(os.Args[1:])) }
