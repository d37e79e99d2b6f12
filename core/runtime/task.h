#pragma once

#include <coroutine>
#include <cstddef>
#include <utility>

namespace cachestorm {

/// Coroutine frames come from free lists of their thread: malloc would cost a tenth of a request.
void* allocateFrame(std::size_t size);
void freeFrame(void* frame, std::size_t size) noexcept;

namespace detail {

struct PromiseBase {
    struct ReturnToCaller : std::suspend_always {
        template <typename Promise>
        std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> self) noexcept {
            return self.promise().caller;
        }
    };

    static void* operator new(std::size_t size) { return allocateFrame(size); }
    static void operator delete(void* frame, std::size_t size) { freeFrame(frame, size); }

    std::suspend_always initial_suspend() noexcept { return {}; }
    ReturnToCaller final_suspend() noexcept { return {}; }
    /// Expected failures are values, so an exception ends the run.
    void unhandled_exception() { throw; }

    std::coroutine_handle<> caller = std::noop_coroutine();
};

template <typename T> struct Result {
    void return_value(T result) { value = std::move(result); }
    T take() { return std::move(value); }

    T value{};
};

template <> struct Result<void> {
    void return_void() {}
    void take() {}
};

} // namespace detail

/// A coroutine that starts when awaited. Destroying it destroys whatever it is awaiting too.
template <typename T = void> class [[nodiscard]] Task {
public:
    struct promise_type : detail::PromiseBase, detail::Result<T> {
        Task get_return_object() {
            return Task(std::coroutine_handle<promise_type>::from_promise(*this));
        }
    };

    Task() = default;
    Task(Task&& other) noexcept : m_frame(std::exchange(other.m_frame, {})) {}
    Task& operator=(Task&& other) noexcept {
        std::swap(m_frame, other.m_frame);
        return *this;
    }
    ~Task() {
        if (m_frame) {
            m_frame.destroy();
        }
    }

    /// Ready once it has run to its end.
    [[nodiscard]] bool await_ready() const noexcept { return m_frame.done(); }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) noexcept {
        m_frame.promise().caller = caller;
        return m_frame;
    }
    T await_resume() { return m_frame.promise().take(); }

    /// Where to resume an outermost task to start it.
    [[nodiscard]] std::coroutine_handle<> entry() const { return m_frame; }

private:
    explicit Task(std::coroutine_handle<promise_type> frame) : m_frame(frame) {}

    std::coroutine_handle<promise_type> m_frame;
};

} // namespace cachestorm
