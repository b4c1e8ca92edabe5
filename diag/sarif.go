package diag

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// SARIF gathers the findings of a run into one SARIF 2.1.0 log. Goroutines may share it.
type SARIF struct {
	Tool, Version string
	Rules         []RuleHelp
	Root          string   // the absolute path of the folder that relative file names start from, if known
	Failures      []string // what kept the run from part of its work

	mutex sync.Mutex
	files []sarifFile
}

// RuleHelp describes a rule to the reader of a [SARIF] log.
type RuleHelp struct {
	Rule     Rule
	Severity Severity // unless configured otherwise
	Summary  string   // one sentence
	Text     string   // why it matters, as plain text
	Markdown string   // the same, with any examples
}

type sarifFile struct {
	name    string
	results []byte // a line of JSON for each
}

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sourceRoot  = "%SRCROOT%"
)

// Add records the findings of a file, and does not keep its text.
func (s *SARIF) Add(file *File, findings []Diagnostic) error {
	var results bytes.Buffer
	artifact, encoder := artifactAt(file.Name), NewJSONEncoder(&results)
	for _, d := range findings {
		if err := encoder.Encode(resultOf(file, artifact, d)); err != nil {
			return err
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files = append(s.files, sarifFile{file.Name, results.Bytes()})
	return nil
}

// Write prints the log, with the files in the order of their names. Columns count UTF-16 code units.
func (s *SARIF) Write(w io.Writer) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var empty strings.Builder
	if err := NewJSONEncoder(&empty).Encode(s.withoutResults()); err != nil {
		return err
	}
	// The results come last, and go in one by one so that memory holds no second copy of them.
	const closing = "]}]}\n"
	pieces, separator := bufio.NewWriter(w), "\n"
	fmt.Fprint(pieces, strings.TrimSuffix(empty.String(), closing))
	slices.SortStableFunc(s.files, func(a, b sarifFile) int { return cmp.Compare(a.name, b.name) })
	for _, file := range s.files {
		for result := range bytes.Lines(file.results) {
			fmt.Fprintf(pieces, "%s%s", separator, result[:len(result)-1])
			separator = ",\n"
		}
	}
	fmt.Fprint(pieces, closing)
	return pieces.Flush()
}

func (s *SARIF) withoutResults() sarifLog {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: s.Tool, Version: s.Version}
	for _, rule := range s.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, descriptorOf(rule))
	}
	if s.Root != "" {
		run.Bases = map[string]sarifArtifact{sourceRoot: {URI: strings.TrimSuffix(artifactAt(s.Root).URI, "/") + "/"}}
	}
	invocation := sarifInvocation{Successful: len(s.Failures) == 0}
	for _, failure := range s.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{levelOf(Error), messageOf(failure)})
	}
	run.Invocations = []sarifInvocation{invocation}
	return sarifLog{sarifSchema, "2.1.0", []sarifRun{run}}
}

func descriptorOf(rule RuleHelp) sarifRule {
	// GitHub takes a full description of at most 1024 characters.
	opening, _, _ := strings.Cut(rule.Text, "\n\n")
	descriptor := sarifRule{
		ID: rule.Rule, Short: sarifText{Text: rule.Summary}, Full: sarifText{Text: strings.Join(strings.Fields(opening), " ")},
		Help: sarifText{rule.Text, rule.Markdown},
	}
	descriptor.Default.Level = levelOf(rule.Severity)
	return descriptor
}

func resultOf(file *File, artifact sarifArtifact, d Diagnostic) sarifResult {
	region := func(span Span) sarifRegion {
		start, end := file.PositionUTF16(span.Start), file.PositionUTF16(span.End)
		return sarifRegion{start.Line, start.Column, end.Line, end.Column}
	}
	result := sarifResult{
		Rule: d.Rule, Level: levelOf(d.Severity), Message: messageOf(d.Message),
		Locations: []sarifLocation{{Physical: sarifPlace{artifact, region(d.Span)}}},
	}
	for i, note := range d.Notes {
		// The id keeps equal notes apart, as the schema asks.
		result.Related = append(result.Related, sarifLocation{i + 1, sarifPlace{artifact, region(note.Span)}, messageOf(note.Message)})
	}
	if d.Fix != nil && len(d.Fix.Edits) > 0 {
		change := sarifChange{Artifact: artifact}
		for _, edit := range d.Fix.Edits {
			change.Replacements = append(change.Replacements, sarifReplacement{region(edit.Span), sarifText{Text: edit.Text}})
		}
		result.Fixes = []sarifFix{{messageOf(d.Fix.Title), []sarifChange{change}}}
	}
	return result
}

func levelOf(severity Severity) string {
	if severity == Off {
		return "none"
	}
	return severity.String()
}

// messageOf keeps text from being read as a SARIF placeholder, "{0}", or as a link, "[text](uri)".
func messageOf(text string) sarifText {
	text = strings.ReplaceAll(strings.ReplaceAll(Printable(text), "{", "{{"), "}", "}}")
	if strings.Contains(text, "](") {
		for _, special := range []string{`\`, "[", "]"} {
			text = strings.ReplaceAll(text, special, `\`+special)
		}
	}
	return sarifText{Text: text}
}

func artifactAt(name string) sarifArtifact {
	path := filepath.ToSlash(filepath.Clean(name))
	if filepath.IsAbs(name) {
		// A Windows path starts with its drive, and lacks the slash.
		return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	}
	// Before any slash, a colon would end a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A"), sourceRoot}
}
