// RUN: --set plugins.policy.max-peak-memory="1GiB"
// EXPECT warning [policy.unchecked-budget]: the budgets are not checked, since there is no entry
module {
  func.func @encode() {
    return
  }
  func.func @decode() {
    return
  }
}
