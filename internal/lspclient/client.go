// Package lspclient is the least of an editor: enough to drive the language server in tests and benchmarks.
package lspclient

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
)

// Object is the parameters of a message, or a part of them.
type Object = map[string]any

// Position counts lines and UTF-16 code units from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is the text from Start up to End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Location is a range in a document.
type Location struct {
	URI   string
	Range Range
}

// Diagnostic is one finding.
type Diagnostic struct {
	Range              Range
	Severity           int
	Code, Message      string
	RelatedInformation []struct {
		Location Location
		Message  string
	}
}

// Client talks to one server, from one goroutine.
type Client struct {
	*jsonrpc2.Conn
	ctx      context.Context
	received chan *jsonrpc2.Request
	versions map[string]int
	process  *exec.Cmd
}

// Start runs a server, such as `irlayout lsp`, and initializes it. The end of ctx ends every wait.
func Start(ctx context.Context, server *exec.Cmd) (*Client, error) {
	in, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	c := Connect(ctx, out, in)
	c.process = server
	if err := c.Initialize(Object{"capabilities": Object{}}); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

// Connect talks to a server that is already running, and has sent it nothing yet.
func Connect(ctx context.Context, from io.Reader, to io.WriteCloser) *Client {
	const unread = 4096
	c := &Client{ctx: ctx, received: make(chan *jsonrpc2.Request, unread), versions: map[string]int{}}
	stream := jsonrpc2.NewBufferedStream(struct {
		io.Reader
		io.WriteCloser
	}{from, to}, jsonrpc2.VSCodeObjectCodec{})
	c.Conn = jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, m *jsonrpc2.Request) (any, error) {
		c.received <- m
		return nil, nil
	}).SuppressErrClosed())
	return c
}

// Initialize does the handshake.
func (c *Client) Initialize(params Object) error {
	if err := c.Call(c.ctx, "initialize", params, nil); err != nil {
		return err
	}
	return c.Notify(c.ctx, "initialized", Object{})
}

// URI returns the URI of the file at an absolute path.
func URI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Open opens a document.
func (c *Client) Open(uri, text string) error {
	c.versions[uri]++
	return c.Notify(c.ctx, "textDocument/didOpen", Object{
		"textDocument": Object{"uri": uri, "languageId": "llvm", "version": c.versions[uri], "text": text},
	})
}

// Edit replaces a range of an open document with text, or all of it if the range is nil.
func (c *Client) Edit(uri string, replaced *Range, text string) error {
	c.versions[uri]++
	change := Object{"text": text}
	if replaced != nil {
		change["range"] = replaced
	}
	return c.Notify(c.ctx, "textDocument/didChange", Object{
		"textDocument": Object{"uri": uri, "version": c.versions[uri]}, "contentChanges": []Object{change},
	})
}

// Await returns the parameters of the server's next message with that method, and drops those before it.
func (c *Client) Await(method string) (json.RawMessage, error) {
	for {
		select {
		case m := <-c.received:
			if m.Method != method {
				continue
			}
			if m.Params == nil {
				return nil, nil
			}
			return *m.Params, nil
		case <-c.DisconnectNotify():
			return nil, errors.Join(jsonrpc2.ErrClosed, c.ctx.Err())
		}
	}
}

// Diagnostics waits for those of the document's latest version, and drops all messages before them.
func (c *Client) Diagnostics(uri string) ([]Diagnostic, error) {
	for {
		var published struct {
			URI         string
			Version     *int
			Diagnostics []Diagnostic
		}
		params, err := c.Await("textDocument/publishDiagnostics")
		if err == nil {
			err = json.Unmarshal(params, &published)
		}
		if err != nil || (published.URI == uri && (published.Version == nil || *published.Version == c.versions[uri])) {
			return published.Diagnostics, err
		}
	}
}

// Stop shuts the server down, and waits for it if [Start] ran it.
func (c *Client) Stop() error {
	err := errors.Join(c.Call(c.ctx, "shutdown", nil, nil), c.Notify(c.ctx, "exit", nil))
	_ = c.Close() // the server may have hung up first
	if c.process != nil {
		err = errors.Join(err, c.process.Wait())
	}
	return err
}
