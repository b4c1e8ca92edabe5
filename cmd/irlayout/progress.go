package main

import (
	"fmt"
	"io"
	"sync"
	"time"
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

func (a *app) startProgress(total int) *progress {
	if !isTerminal(a.stderr) {
		return nil
	}
	return newProgress(a.stderr, total, progressDelay)
}

func newProgress(terminal io.Writer, total int, delay time.Duration) *progress {
	p := &progress{terminal: terminal, total: total}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

func (p *progress) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.timer != nil {
		p.shown, _ = fmt.Fprintf(p.terminal, "\r%d of %d files done", p.done, p.total)
		p.timer.Reset(progressInterval)
	}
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
