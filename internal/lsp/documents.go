package lsp

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/irlayout/irlayout/internal/config"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/workspace"
)

// document is a file that the client has open.
type document struct {
	uri     string // as the client spells it
	version int
	buffer  buffer
	checked *snapshot // nil while it is stale, or under a faulty configuration
}

func (s *server) open(p *params) {
	uri := p.TextDocument.URI
	if uri == "" || filepath.Base(localPath(uri)) == config.FileName {
		return
	}
	s.forget(uri)
	d := &document{uri: uri, version: p.TextDocument.Version, buffer: newBuffer(p.TextDocument.Text)}
	s.documents[uri] = d
	s.invalidate(d)
}

func (s *server) change(p *params) {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return
	}
	s.invalidate(d)
	d.version = p.TextDocument.Version
	for _, change := range p.ContentChanges {
		d.buffer.apply(change)
	}
}

func (s *server) close(p *params) {
	if uri := p.TextDocument.URI; s.documents[uri] != nil {
		s.forget(uri)
		s.publish(published{URI: uri, Diagnostics: []diagnostic{}})
	}
}

func (s *server) forget(uri string) {
	delete(s.documents, uri)
	s.stale = slices.DeleteFunc(s.stale, func(d *document) bool { return d.uri == uri })
}

func (s *server) invalidate(d *document) {
	if d.checked = nil; !slices.Contains(s.stale, d) {
		s.stale = append(s.stale, d)
	}
}

func (s *server) watchConfiguration(*params) {
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.out.call("client/registerCapability", json.RawMessage(`{"registrations": [{"id": "configuration", "method": "`+methodWatch+
			`", "registerOptions": {"watchers": [{"globPattern": "**/`+config.FileName+`"}]}}]}`))
	}
}

// reconfigure checks again the file that was saved, or all of them if it is the configuration that changed.
func (s *server) reconfigure(p *params) {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		s.invalidate(d)
		return
	}
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		s.invalidate(s.documents[uri])
	}
	if s.client.Workspace.InlayHint.RefreshSupport {
		s.out.call("workspace/inlayHint/refresh", nil)
	}
}

func (s *server) publishStale() {
	for _, d := range s.stale {
		var found []diagnostic
		if crash := contain(func() { found = s.check(d) }); crash != nil {
			found = notChecked(crash.Message)
		}
		s.publish(published{d.uri, &d.version, found})
	}
	s.stale = nil
}

func (s *server) publish(p published) { s.out.notify("textDocument/publishDiagnostics", p) }

func (s *server) check(d *document) []diagnostic {
	scope, err := s.scopeOf(d.uri)
	if err != nil {
		return notChecked(err.Error())
	}
	d.checked = newSnapshot(d, scope)
	return d.checked.diagnostics()
}

// scopeOf reads the configuration afresh. That is a few system calls, and not every client reports changes to it.
func (s *server) scopeOf(uri string) (*workspace.Scope, error) {
	w := workspace.New(s.settings)
	if path := localPath(uri); path != "" {
		return w.ScopeOf(path)
	}
	scope, err := w.ScopeOf(filepath.Join(s.root, source.Stdin))
	if err == nil {
		scope.Excluded = false
	}
	return scope, err
}
