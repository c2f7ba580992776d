package web

// AgentPath names an agent.
type AgentPath struct {
	Agent string `path:"agent"`
}

// RunPath names a run.
type RunPath struct {
	Run int64 `path:"run" minimum:"1"`
}

// ResultPath names a result of a run.
type ResultPath struct {
	RunPath
	Number int `path:"number" minimum:"1"`
}

// ConversationPath names a conversation.
type ConversationPath struct {
	Conversation int64 `path:"conversation" minimum:"1"`
}

// MessagePath names a message.
type MessagePath struct {
	Message int64 `path:"message" minimum:"1"`
}
