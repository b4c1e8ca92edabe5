package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// The error codes that LSP adds to JSON-RPC's.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
)

// incoming is a request, a notification, a response, or what failed to be one.
type incoming struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params params          `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`

	fault *jsonrpc2.Error
}

func (m *incoming) isRequest() bool { return m.ID != nil && string(m.ID) != "null" }

// inbox reads ahead of the server, which can so tell that an edit has others behind it, or that a request was withdrawn.
// It stands in for jsonrpc2.Conn, which hangs up on a malformed message and decodes a file's text several times over.
type inbox struct {
	messages  chan *incoming // closed when the input ends
	cancelled sync.Map       // by id, for as long as the cancellation is queued
}

const readAhead = 1024

func newInbox() *inbox { return &inbox{messages: make(chan *incoming, readAhead)} }

// fill reads r until it ends or done is closed.
func (in *inbox) fill(r io.Reader, done <-chan struct{}) {
	defer close(in.messages)
	for reader := bufio.NewReaderSize(r, 64<<10); ; {
		body, err := readFrame(reader)
		if err != nil {
			return
		}
		m := decode(body)
		if m.Method == methodCancel {
			in.cancelled.Store(string(m.Params.ID), true)
		}
		select {
		case in.messages <- m:
		case <-done:
			return
		}
	}
}

// readFrame returns the body of the next message, which is empty if its header gives no length.
func readFrame(r *bufio.Reader) ([]byte, error) {
	const key = "content-length:"
	var length int64
	for started := false; ; {
		line, err := r.ReadString('\n')
		if err != nil {
			return nil, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && started {
			break
		}
		started = line != ""
		// What is left of a badly framed message runs into the next header.
		if at := strings.LastIndex(line, key); at >= 0 {
			if length, err = strconv.ParseInt(strings.TrimSpace(line[at+len(key):]), 10, 32); err != nil || length < 0 {
				length = 0
			}
		}
	}
	const mostOnTrust = 64 << 20
	body := bytes.NewBuffer(make([]byte, 0, min(length, mostOnTrust)+bytes.MinRead))
	_, err := io.CopyN(body, r, length)
	return body.Bytes(), err
}

func decode(body []byte) *incoming {
	m := &incoming{}
	// A value of the wrong type leaves the other fields filled.
	err := json.Unmarshal(body, m)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		m.fault = failure(jsonrpc2.CodeParseError, "the message is not JSON with a Content-Length: "+err.Error())
	case m.Method == "" && m.Result == nil && m.Error == nil:
		m.fault = failure(jsonrpc2.CodeInvalidRequest, "the message has no method")
	case m.Method != "" && err != nil:
		m.fault = failure(jsonrpc2.CodeInvalidParams, err.Error())
	}
	return m
}

func failure(code int64, message string) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: message}
}

// outgoing is any message to the client.
type outgoing struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  any             `json:"params,omitempty"`
	Result  *any            `json:"result,omitempty"` // a null result is still written
	Error   *jsonrpc2.Error `json:"error,omitempty"`
}

// outbox writes to the client until that first fails.
type outbox struct {
	w     *bufio.Writer
	calls int
	err   error
}

func (o *outbox) send(m outgoing) {
	m.Version = "2.0"
	if o.err == nil {
		o.err = jsonrpc2.VSCodeObjectCodec{}.WriteObject(o.w, m)
	}
	if o.err == nil {
		o.err = o.w.Flush()
	}
}

func (o *outbox) notify(method string, params any) { o.send(outgoing{Method: method, Params: params}) }

// call sends a request whose answer makes no difference.
func (o *outbox) call(method string, params any) {
	o.calls++
	o.send(outgoing{ID: json.RawMessage(strconv.Itoa(o.calls)), Method: method, Params: params})
}

func (o *outbox) reply(to *incoming, result any, fault *jsonrpc2.Error) {
	m := outgoing{ID: to.ID, Error: fault}
	if m.ID == nil {
		m.ID = json.RawMessage("null")
	}
	if fault == nil {
		m.Result = &result
	}
	o.send(m)
}
