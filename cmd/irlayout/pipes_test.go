//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/irlayout/irlayout/internal/testenv"
)

func TestClosedPipeEndsTheRunInSilence(t *testing.T) {
	for _, format := range []string{"text", "json", "github", "sarif"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var stderr strings.Builder
		cmd := exec.Command("irlayout", "check", "--format", format, filepath.Join(testenv.Root(), "testdata", "ll"))
		cmd.Stdout, cmd.Stderr = writer, &stderr
		err = cmd.Run()
		writer.Close()
		if err == nil || err.Error() != "signal: broken pipe" || stderr.Len() > 0 {
			t.Errorf("%s: got %v and %q", format, err, stderr.String())
		}
	}
}

func TestNamedPipeIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	written := make(chan error, 1)
	go func() { written <- os.WriteFile(path, []byte("%T = type { %T }"), 0o600) }()
	if got := printedByCheck(t, "", path); !strings.Contains(got, "[recursive-type]") || <-written != nil {
		t.Errorf("got %q", got)
	}
}
