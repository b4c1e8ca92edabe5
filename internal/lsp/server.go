// Package lsp is the language server. One goroutine holds all its state and takes messages in order.
// It checks edited files whenever no message is waiting, so a burst of edits costs one check and a lone edit no delay.
package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/irlayout/irlayout/internal/workspace"
)

const serverName = "irlayout"

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	in       *inbox
	out      outbox
	settings workspace.Settings
	version  string

	phase     phase
	client    clientCapabilities
	root      string // the folder whose configuration governs buffers that are no files
	documents map[string]*document
	stale     []*document // those whose diagnostics are yet to be sent
}

// Serve answers one client until it says exit or its input ends, and reports whether it had asked for a shutdown first.
// The error is that of a failed write.
func Serve(r io.Reader, w io.Writer, settings workspace.Settings, version string) (orderly bool, err error) {
	s := newServer(w, settings, version)
	done := make(chan struct{})
	defer close(done)
	go s.in.fill(r, done)
	s.run()
	return s.phase == shutDown, s.out.err
}

func newServer(w io.Writer, settings workspace.Settings, version string) *server {
	return &server{
		in: newInbox(), out: outbox{w: bufio.NewWriter(w)},
		settings: settings, version: version, documents: map[string]*document{},
	}
}

func (s *server) run() {
	for s.out.err == nil {
		if len(s.in.messages) == 0 {
			s.publishStale()
		}
		m, more := <-s.in.messages
		switch {
		case !more || m.Method == methodExit:
			return
		case m.Method == "" && m.fault != nil:
			s.out.reply(m, nil, m.fault)
		case m.Method == "": // an answer to the server's own request
		case m.isRequest():
			var result any
			var fault *jsonrpc2.Error
			if crash := contain(func() { result, fault = s.answer(m) }); crash != nil {
				fault = crash
			}
			s.out.reply(m, result, fault)
		case m.Method == methodCancel:
			s.in.cancelled.Delete(string(m.Params.ID))
		case s.phase == running:
			s.log(m.Method, contain(func() { s.take(m) }))
		}
	}
}

// contain keeps a bug that one file sets off from ending the service for all.
func contain(work func()) (crash *jsonrpc2.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			crash = failure(jsonrpc2.CodeInternalError, fmt.Sprint("internal error: ", cause))
		}
	}()
	work()
	return nil
}

// log reports a fault, if there is one, that no response can carry.
func (s *server) log(subject string, fault *jsonrpc2.Error) {
	if fault != nil {
		s.out.notify("window/logMessage", logMessage{severityError, subject + ": " + fault.Message})
	}
}

func (s *server) answer(m *incoming) (any, *jsonrpc2.Error) {
	_, cancelled := s.in.cancelled.Load(string(m.ID))
	switch {
	case s.phase == starting && m.Method == methodInitialize:
		return s.initialize(&m.Params), nil
	case s.phase == starting:
		return nil, failure(codeNotInitialized, "the first request must be initialize")
	case s.phase == shutDown:
		return nil, failure(jsonrpc2.CodeInvalidRequest, "the server has been shut down")
	case m.Method == methodInitialize:
		return nil, failure(jsonrpc2.CodeInvalidRequest, "the server is already initialized")
	case cancelled:
		return nil, failure(codeCancelled, "the request was cancelled")
	}
	// A client never gets an answer about a text before that text's diagnostics.
	s.publishStale()
	if m.Method == "shutdown" {
		s.phase = shutDown
		return nil, nil
	}
	query, d := s.query(m.Method), s.documents[m.Params.TextDocument.URI]
	switch {
	case query == nil:
		return nil, failure(jsonrpc2.CodeMethodNotFound, "unknown method "+m.Method)
	case m.fault != nil:
		return nil, m.fault
	case m.Params.TextDocument.URI == "":
		return nil, failure(jsonrpc2.CodeInvalidParams, "the request names no document")
	case d == nil || d.checked == nil:
		return nil, nil
	}
	return query(d.checked, &m.Params), nil
}

// query returns what answers a request about one document, or nil.
func (s *server) query(method string) func(*snapshot, *params) any {
	switch method {
	case "textDocument/hover":
		return func(v *snapshot, p *params) any {
			return v.hover(p.Position, s.client.TextDocument.Hover.ContentFormat)
		}
	case "textDocument/definition", "textDocument/typeDefinition":
		return func(v *snapshot, p *params) any { return v.definition(p.Position) }
	case "textDocument/inlayHint":
		return func(v *snapshot, p *params) any { return v.inlayHints(v.linesOf(p.Range)) }
	case "textDocument/codeAction":
		return func(v *snapshot, p *params) any { return v.codeActions(v.linesOf(p.Range), p.Context.Only) }
	}
	return nil
}

// initialize does without a capability that is malformed, as it does without one that is absent.
func (s *server) initialize(p *params) initializeResult {
	s.phase, s.client, s.root = running, p.Capabilities, localPath(p.RootURI)
	return initializeResult{json.RawMessage(serverCapabilities), serverInfo{serverName, s.version}}
}

// take acts on a notification.
func (s *server) take(m *incoming) {
	var act func(*params)
	switch m.Method {
	case "initialized":
		act = s.watchConfiguration
	case "textDocument/didOpen":
		act = s.open
	case "textDocument/didChange":
		act = s.change
	case "textDocument/didClose":
		act = s.close
	case "textDocument/didSave", methodWatch:
		act = s.reconfigure
	default:
		return
	}
	if s.log(m.Method, m.fault); m.fault == nil {
		act(&m.Params)
	}
}
