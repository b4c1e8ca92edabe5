package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		meter := newProgress(&terminal, progressDelay)
		// The clock is synctest's, so no time really passes.
		after := func(wait time.Duration, want string) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			meter.mutex.Lock()
			defer meter.mutex.Unlock()
			if terminal.String() != want {
				t.Errorf("got %q, want %q", terminal.String(), want)
			}
			terminal.Reset()
		}
		const erased = "\r                 \r"
		after(time.Second-time.Millisecond, "")
		after(time.Millisecond, "\rlooking for files")
		meter.expect(3)
		meter.advance(false)()
		after(progressInterval, "\r1 of 3 files done")
		meter.advance(true)()
		after(progressInterval, erased+"\r2 of 3 files done")
		meter.stop()
		after(time.Minute, erased)
	})
}
