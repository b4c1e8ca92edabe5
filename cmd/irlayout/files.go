package main

import (
	"bufio"
	"bytes"
	"errors"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/batch"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/workspace"
)

// fileRun is the work of one command on a list of paths.
type fileRun struct {
	workspace *workspace.Workspace
	stdinName string // what to call standard input; "" for "-"
	// excludeNamed applies the configuration's excludes to files on the command line too.
	excludeNamed bool
	// filtersStdin says that standard output stands for standard input, which must then be passed on even if excluded.
	filtersStdin bool
	// work runs in parallel for each file, and must not keep it. Its error is reported, and the run goes on.
	work func(*fileResult, *source.File, *workspace.Document) error
	// excluded counts the files that were left out.
	excluded int
	// failures holds, once each, what kept the run from part of its work.
	failures []string
}

// fileResult is what the work on one file leaves to be done in order.
type fileResult struct {
	entry          source.Entry
	stdout, stderr bytes.Buffer
	status         status
	// then, if set, runs in order and never beside another.
	then func()

	excluded bool
	err      error
}

// forEachFile does r's work on every file that paths name, and prints the results in the order of the paths.
func (a *app) forEachFile(paths []string, r *fileRun) error {
	meter := a.startProgress(paths)
	defer meter.stop()
	entries := source.Discover(paths)
	meter.expect(len(entries))
	reader := batch.NewReader()
	stdout := bufio.NewWriterSize(a.stdout, 64<<10)
	interactive := isTerminal(a.stdout)
	reported := map[string]bool{}
	err := batch.Ordered(len(entries), func(i int) *fileResult {
		result := &fileResult{entry: entries[i]}
		result.err = a.workOn(result, r, reader)
		return result
	}, func(result *fileResult) error {
		a.status = max(a.status, result.status)
		if result.excluded {
			r.excluded++
		}
		if result.then != nil {
			result.then()
		}
		complains := result.err != nil || result.stderr.Len() > 0
		defer meter.advance(complains || result.stdout.Len() > 0)()
		_, err := result.stdout.WriteTo(stdout)
		if err == nil && (interactive || complains) {
			err = stdout.Flush()
		}
		_, _ = result.stderr.WriteTo(a.stderr) // there is nowhere left to report a failure of this
		// One faulty configuration fails every file under it.
		if result.err != nil && !reported[result.err.Error()] {
			reported[result.err.Error()] = true
			r.failures = append(r.failures, result.err.Error())
			a.fail(result.err)
		}
		return err
	})
	if err == nil {
		err = stdout.Flush()
	}
	return err
}

func (a *app) workOn(result *fileResult, r *fileRun, reader batch.Reader) error {
	entry := result.entry
	if entry.Err != nil && entry.Named {
		return entry.Err
	}
	name := entry.Path
	if name == source.Stdin && r.stdinName != "" {
		name = r.stdinName
	}
	scope, err := r.workspace.ScopeOf(name)
	if err != nil {
		return err
	}
	if result.excluded = scope.Excluded && (r.excludeNamed || !entry.Named); result.excluded {
		if r.filtersStdin && entry.Path == source.Stdin {
			_, err = result.stdout.ReadFrom(a.stdin)
		}
		return err
	}
	if entry.Err != nil {
		return entry.Err
	}
	var workErr error
	use := func(file *source.File) { workErr = r.work(result, file, scope.Open(file)) }
	if entry.Path != source.Stdin {
		err = reader.With(entry.Path, use)
	} else if file, readErr := source.Read(a.stdin, 0); readErr == nil {
		use(file)
	} else {
		err = readErr
	}
	if err != nil {
		return source.Cannot("read", entry.Path, err)
	}
	return workErr
}

// inspect runs show for each file, as the commands do that print all they can of a faulty one,
// with its errors on standard error.
func (a *app) inspect(paths []string, flags *loadFlags, show func(*fileResult, *workspace.Document) error) error {
	settings, err := flags.settings()
	if err != nil {
		return err
	}
	style := a.styleFor(a.stderr)
	return a.forEachFile(paths, &fileRun{
		workspace: workspace.New(settings),
		work: func(result *fileResult, _ *source.File, d *workspace.Document) error {
			faults := d.Errors()
			if len(faults) > 0 {
				result.status = statusFindings
			}
			return errors.Join(show(result, d), diag.WriteText(&result.stderr, d.File, faults, style))
		},
	})
}

// loadDocument loads one file that has been read, under the flags and the configuration of its path.
func loadDocument(path string, file *source.File, flags loadFlags) (*workspace.Document, error) {
	settings, err := flags.settings()
	if err != nil {
		return nil, err
	}
	scope, err := workspace.New(settings).ScopeOf(path)
	if err != nil {
		return nil, err
	}
	return scope.Open(file), nil
}
