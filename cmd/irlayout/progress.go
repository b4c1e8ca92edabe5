package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/source"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

// progress keeps a count of files on the last line of a terminal, once a run has taken a while. A nil one shows nothing.
type progress struct {
	mutex       sync.Mutex
	terminal    io.Writer
	timer       *time.Timer // nil once stopped
	done, total int
	shown       int // the length of the line on show
}

func (a *app) startProgress(paths []string) *progress {
	// The count would be written over what is being typed.
	if typed, ok := a.stdin.(*os.File); !isTerminal(a.stderr) || (ok && slices.Contains(paths, source.Stdin) && isTerminal(typed)) {
		return nil
	}
	return newProgress(a.stderr, progressDelay)
}

func newProgress(terminal io.Writer, delay time.Duration) *progress {
	p := &progress{terminal: terminal}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

func (p *progress) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.timer == nil {
		return
	}
	line := "looking for files"
	if p.total > 0 {
		line = fmt.Sprintf("%d of %s done", p.done, diag.Count(p.total, "file"))
	}
	p.shown = max(p.shown, len(line))
	fmt.Fprintf(p.terminal, "\r%-*s", p.shown, line)
	p.timer.Reset(progressInterval)
}

// expect sets the number of files, once they have been found.
func (p *progress) expect(total int) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.total = total
}

func (p *progress) erase() {
	if p.shown > 0 {
		fmt.Fprintf(p.terminal, "\r%*s\r", p.shown, "")
		p.shown = 0
	}
}

// advance counts a file. If it has something to print, the line is kept clear until release is called.
func (p *progress) advance(prints bool) (release func()) {
	if p == nil {
		return func() {}
	}
	p.mutex.Lock()
	if p.done++; prints {
		p.erase()
	}
	return p.mutex.Unlock
}

func (p *progress) stop() {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer.Stop()
	p.timer = nil
	p.erase()
}
