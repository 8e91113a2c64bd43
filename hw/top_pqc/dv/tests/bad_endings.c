// Ends as the build says.
int main(void) { ENDING; }
