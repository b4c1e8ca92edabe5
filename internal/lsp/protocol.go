package lsp

import "encoding/json"

// The part of LSP 3.17 that the server speaks.

const (
	methodInitialize = "initialize"
	methodExit       = "exit"
	methodCancel     = "$/cancelRequest"
	methodWatch      = "workspace/didChangeWatchedFiles"
)

// params holds the parameters of every method, so that a message is decoded in one go, whole file and all.
type params struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []contentChange `json:"contentChanges"`
	Position       position        `json:"position"`
	Range          *textRange      `json:"range"`
	Context        struct {
		Only []actionKind `json:"only"`
	} `json:"context"`

	ID json.RawMessage `json:"id"` // of the request to cancel

	RootURI      string             `json:"rootUri"`
	Capabilities clientCapabilities `json:"capabilities"`
}

type clientCapabilities struct {
	TextDocument struct {
		Hover struct {
			ContentFormat []markupKind `json:"contentFormat"`
		} `json:"hover"`
	} `json:"textDocument"`
	Workspace struct {
		DidChangeWatchedFiles struct {
			DynamicRegistration bool `json:"dynamicRegistration"`
		} `json:"didChangeWatchedFiles"`
		InlayHint struct {
			RefreshSupport bool `json:"refreshSupport"`
		} `json:"inlayHint"`
	} `json:"workspace"`
}

type initializeResult struct {
	Capabilities json.RawMessage `json:"capabilities"`
	ServerInfo   serverInfo      `json:"serverInfo"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

const serverCapabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 2, "save": true},
	"hoverProvider": true,
	"definitionProvider": true,
	"typeDefinitionProvider": true,
	"inlayHintProvider": true,
	"codeActionProvider": {"codeActionKinds": ["` + string(quickFix) + `", "` + string(fixAll) + `"]}
}`

// position counts lines and UTF-16 code units from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type contentChange struct {
	Range *textRange `json:"range"` // nil for the whole text
	Text  string     `json:"text"`
}

type severity int

const (
	severityError severity = iota + 1
	severityWarning
	severityInformation
)

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity severity  `json:"severity"`
	Code     string    `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type published struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type logMessage struct {
	Type    severity `json:"type"`
	Message string   `json:"message"`
}

type markupKind string

const (
	markdown  markupKind = "markdown"
	plainText markupKind = "plaintext"
)

type markup struct {
	Kind  markupKind `json:"kind"`
	Value string     `json:"value"`
}

type hover struct {
	Contents markup    `json:"contents"`
	Range    textRange `json:"range"`
}

type inlayHint struct {
	Position    position `json:"position"`
	Label       string   `json:"label"`
	PaddingLeft bool     `json:"paddingLeft"`
}

type actionKind string

const (
	quickFix actionKind = "quickfix"
	fixAll   actionKind = "source.fixAll.irlayout"
)

type codeAction struct {
	Title       string        `json:"title"`
	Kind        actionKind    `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}
