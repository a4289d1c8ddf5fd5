package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestAReaderThatHasGoneIsNoFailureAndChangesNoExitCode(t *testing.T) {
	for want, args := range [][]string{
		{"explain", "../../examples/autogen"},
		{"lint", "../../examples/clone-needs-a-role/policy.yaml", "--cluster", "../../examples/clone-needs-a-role/cluster.yaml"},
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var complaints bytes.Buffer
		command := exec.Command("whymatch", args...) // TestMain puts it on the PATH
		command.Stdout = writer
		command.Stderr = &complaints
		err = command.Run()
		writer.Close()
		if command.ProcessState.ExitCode() != want || complaints.Len() > 0 {
			t.Errorf("%s: %v, %q; want the exit code %d", args[0], err, &complaints, want)
		}
	}
}
