//go:build linux

package peerbench

import (
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"
)

// cost is what one run took. The zero value of a part says that it was not measured.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // resident bytes
}

// run measures a command. Its exit code is returned, and not judged.
func run(b *testing.B, name string, args ...string) (cost, int) {
	cmd := exec.Command(name, args...)
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		b.Error(err)
		return cost{}, -1
	}
	state := cmd.ProcessState
	return cost{time.Since(start), state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss << 10}, state.ExitCode()
}

// passing returns a measure of a command that must succeed, so that no early exit is timed.
func passing(b *testing.B, name string, args ...string) func() cost {
	return func() cost {
		c, code := run(b, name, args...)
		if code != 0 {
			b.Fatalf("%s %v: exit code %d", name, args, code)
		}
		return c
	}
}

// alternate measures both in turn, after one round to warm the caches, and returns the medians.
func alternate(b *testing.B, ours, peer func() cost) (cost, cost) {
	ours()
	peer()
	var ourCosts, peerCosts []cost
	for b.Loop() {
		ourCosts, peerCosts = append(ourCosts, ours()), append(peerCosts, peer())
	}
	b.ReportMetric(0, "ns/op")
	return medians(ourCosts), medians(peerCosts)
}

func medians(costs []cost) cost {
	median := func(part func(cost) int64) int64 {
		values := make([]int64, len(costs))
		for i, c := range costs {
			values[i] = part(c)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	return cost{
		time.Duration(median(func(c cost) int64 { return int64(c.wall) })),
		time.Duration(median(func(c cost) int64 { return int64(c.cpu) })),
		median(func(c cost) int64 { return c.peak }),
	}
}

// compare reports both costs, and how many times less irlayout takes.
func compare(b *testing.B, ours, peer func() cost) {
	our, their := alternate(b, ours, peer)
	b.ReportMetric(our.wall.Seconds()*1e3, "our-ms")
	b.ReportMetric(their.wall.Seconds()*1e3, "peer-ms")
	b.ReportMetric(float64(their.wall)/float64(our.wall), "x-wall")
	if our.cpu > 0 {
		b.ReportMetric(float64(their.cpu)/float64(our.cpu), "x-cpu")
		b.ReportMetric(float64(our.peak)/(1<<20), "our-MiB")
		b.ReportMetric(float64(their.peak)/float64(our.peak), "x-memory")
	}
}
