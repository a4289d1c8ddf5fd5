package launcher

import (
	"os"
	"strings"
	"syscall/js"
)

// launch is a Launch of web/src/cli/protocol.ts.
var launch = js.Global().Get("whymatchLaunch")

// Go's own way in has room for 8 KB of arguments and environment, which a shell's glob can fill.
func init() {
	os.Args = append([]string{"whymatch"}, texts(launch.Get("args"))...)
	for _, variable := range texts(launch.Get("environment")) {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value) // Windows has some with no name
	}
}

func texts(array js.Value) []string {
	all := make([]string, array.Length())
	for i := range all {
		all[i] = array.Index(i).String()
	}
	return all
}

// Columns returns the widths of standard output and standard error. It is 0 for one that is no terminal.
func Columns() (output, errors int) {
	columns := launch.Get("columns")
	return columns.Index(0).Int(), columns.Index(1).Int()
}
