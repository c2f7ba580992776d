name: echo
connection:
  command: [echo, '{"answer": "Yes."}']
