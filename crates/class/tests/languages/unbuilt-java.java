class Answer { int count; }
